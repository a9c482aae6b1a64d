// The little of Unreal that the exported controller uses, and a player for events.txt. The test
// makes an empty file for each of the engine's headers.
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <functional>
#include <memory>
#include <string>

#define UCLASS(...)
#define UENUM(...)
#define UPROPERTY(...)
#define USTRUCT(...)
#define GENERATED_BODY()
#define PLATFORM_DESKTOP 0
#define TEXT(text) text
#define UTF8_TO_TCHAR(text) text
#define UE_LOG(category, level, ...) std::fprintf(stderr, __VA_ARGS__)
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(Name, Type, Parameter) \
    struct Name {                                                          \
        std::function<void(Type)> Broadcast;                               \
    }

using uint8 = uint8_t;
using int32 = int32_t;
using int64 = int64_t;

struct FString : std::string {
    using std::string::string;
    const char *operator*() const
    {
        return c_str();
    }
};

template <typename T> struct TSharedPtr : std::shared_ptr<T> {
    using std::shared_ptr<T>::shared_ptr;
    bool IsValid() const
    {
        return this->get();
    }
    void Reset(T *owned = nullptr)
    {
        this->reset(owned);
    }
};
template <typename T> using TSharedRef = TSharedPtr<T>;
template <typename T> using TUniquePtr = TSharedPtr<T>;
template <typename T, typename Argument> TSharedPtr<T> MakeShared(Argument argument)
{
    return TSharedPtr<T>(new T(argument));
}

struct FVector2D {
    static const FVector2D ZeroVector;
    double X, Y;
    FVector2D(double x = 0, double y = 0) : X(x), Y(y)
    {
    }
};
const FVector2D FVector2D::ZeroVector;

enum class EKeys { Invalid, LeftMouseButton, RightMouseButton };
using FKey = EKeys;

struct FPointerEvent {
    FVector2D position;
    bool touch;
    int id;
    FKey button;
    FVector2D GetScreenSpacePosition() const
    {
        return position;
    }
    bool IsTouchEvent() const
    {
        return touch;
    }
    uint32_t GetPointerIndex() const
    {
        return id;
    }
    FKey GetEffectingButton() const
    {
        return button;
    }
    float GetWheelDelta() const
    {
        return id;
    }
};

struct ICursor {
};
struct FSlateApplication;
struct IInputProcessor {
    virtual ~IInputProcessor() = default;
    virtual void Tick(const float, FSlateApplication &, TSharedRef<ICursor>) = 0;
    virtual bool HandleMouseButtonDownEvent(FSlateApplication &, const FPointerEvent &) = 0;
    virtual bool HandleMouseButtonDoubleClickEvent(FSlateApplication &, const FPointerEvent &) = 0;
    virtual bool HandleMouseMoveEvent(FSlateApplication &, const FPointerEvent &) = 0;
    virtual bool HandleMouseButtonUpEvent(FSlateApplication &, const FPointerEvent &) = 0;
    virtual bool HandleMouseWheelOrGestureEvent(FSlateApplication &, const FPointerEvent &,
                                                const FPointerEvent *) = 0;
};

struct FSlateApplication {
    static FSlateApplication instance;
    TSharedPtr<IInputProcessor> processor;
    static bool IsInitialized()
    {
        return true;
    }
    static FSlateApplication &Get()
    {
        return instance;
    }
    bool IsActive() const
    {
        return true;
    }
    void RegisterInputPreProcessor(TSharedPtr<IInputProcessor> added)
    {
        processor = added;
    }
    void UnregisterInputPreProcessor(TSharedPtr<IInputProcessor>)
    {
        processor.Reset();
    }
};
FSlateApplication FSlateApplication::instance;

struct UObject {
};
struct FActorComponentTickFunction {
    bool bCanEverTick, bTickEvenWhenPaused;
};
enum ELevelTick { LEVELTICK_All };
struct EEndPlayReason {
    enum Type { Quit };
};
struct UActorComponent : UObject {
    using Super = UActorComponent;
    FActorComponentTickFunction PrimaryComponentTick;
    virtual void BeginPlay()
    {
    }
    virtual void EndPlay(const EEndPlayReason::Type)
    {
    }
    virtual void TickComponent(float, ELevelTick, FActorComponentTickFunction *)
    {
    }
};

static const FVector2D viewport_corner(64, 32);
struct USlateBlueprintLibrary {
    static void AbsoluteToViewport(UObject *, FVector2D at, FVector2D &pixel, FVector2D &)
    {
        pixel = {at.X - viewport_corner.X, at.Y - viewport_corner.Y};
    }
};

static double frame_time;
static int32 density;
struct FApp {
    static double GetCurrentTime()
    {
        return 16777216 + frame_time;
    } // as the engine offsets it
};
struct FPlatformApplicationMisc {
    static void GetPhysicalScreenDensity(int32 &dpi)
    {
        dpi = density;
    }
    static float GetDPIScaleFactorAtPoint(float, float)
    {
        return 1;
    }
};

struct FPaths {
    static FString ProjectSavedDir()
    {
        return "./";
    }
    static FString CreateTempFilename(const char *folder, const char *prefix, const char *ending)
    {
        return (std::string(folder) + prefix + "unreal" + ending).c_str();
    }
};
struct FArchive {
    std::ofstream file;
    void Serialize(void *data, int64 size)
    {
        file.write(static_cast<char *>(data), size);
    }
    void Flush()
    {
        file.flush();
    }
};
struct IFileManager {
    static IFileManager Get()
    {
        return {};
    }
    FArchive *CreateFileWriter(const char *path)
    {
        return new FArchive{std::ofstream(path)};
    }
};

#include "GestureController.h"

static void listen(FRecognizedGestureEvent &event, const char *kind)
{
    static const char *const directions[] = {
        "",          "left",       "right", "up",  "down",      "up_left",      "up_right",
        "down_left", "down_right", "in",    "out", "clockwise", "anticlockwise"};
    event.Broadcast = [kind](const FRecognizedGesture &g) {
        std::printf("%.9f,%s,%s,%s,%d,%f,%f,%f,%f,%f,%f,%f,%f\n", g.Time, kind, *g.Region,
                    directions[static_cast<int>(g.Direction)], g.Fingers, g.Position.X,
                    g.Position.Y, g.Travel.X, g.Travel.Y, g.Velocity.X, g.Velocity.Y, g.Scale,
                    g.AngleDeg);
    };
}

static void send(const std::string &phase, int id, FVector2D at)
{
    static int buttons, clicks;
    FSlateApplication &slate = FSlateApplication::Get();
    IInputProcessor &input = *slate.processor;
    FPointerEvent event = {{at.X + viewport_corner.X, at.Y + viewport_corner.Y},
                           phase != "mouse" && phase != "wheel",
                           id,
                           EKeys::LeftMouseButton};
    bool down = phase == "down", moves = phase == "move";
    if (phase == "mouse") {
        event.button = static_cast<EKeys>(id ^ buttons);
        down = id > buttons;
        moves = id == buttons;
        buttons = id;
    }
    if (phase == "wheel")
        input.HandleMouseWheelOrGestureEvent(slate, event, nullptr);
    else if (moves)
        input.HandleMouseMoveEvent(slate, event);
    else if (!down)
        input.HandleMouseButtonUpEvent(slate, event);
    else if (!event.touch && clicks++ % 2)
        input.HandleMouseButtonDoubleClickEvent(slate, event);
    else
        input.HandleMouseButtonDownEvent(slate, event);
}

int main(int, char **arguments)
{
    UGestureController controller;
    density = static_cast<int32>(std::stod(arguments[1]) * 160);
    controller.bRecord = true;
    listen(controller.OnTap, "tap");
    listen(controller.OnDoubleTap, "double_tap");
    listen(controller.OnLongPress, "long_press");
    listen(controller.OnSwipe, "swipe");
    listen(controller.OnFlick, "flick");
    listen(controller.OnTwoFingerTap, "two_finger_tap");
    listen(controller.OnTwoFingerSwipe, "two_finger_swipe");
    listen(controller.OnPinch, "pinch");
    listen(controller.OnRotate, "rotate");
    listen(controller.OnMultiFingerSwipe, "multi_finger_swipe");
    listen(controller.OnDragBy, "drag_by");
    controller.BeginPlay();

    std::ifstream events("events.txt");
    std::string phase;
    int id;
    for (FVector2D at; events >> phase >> frame_time >> id >> at.X >> at.Y;) {
        if (phase == "tick")
            controller.TickComponent(0, LEVELTICK_All, nullptr);
        else
            send(phase, id, at);
    }
    controller.EndPlay(EEndPlayReason::Quit);
}
