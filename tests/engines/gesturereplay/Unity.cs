// The little of Unity that the exported controller uses, and a player for events.txt. With
// ENABLE_INPUT_SYSTEM the touches come through the Input System's callbacks; without, they are polled.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Reflection;
using System.Text.RegularExpressions;
using Gestures;
using UnityEngine;
using UnityEngine.Events;
using Enhanced = UnityEngine.InputSystem.EnhancedTouch;

namespace UnityEngine
{
    public class MonoBehaviour { }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string text) { } }
    public struct Vector2 { public float x, y; public Vector2(float x, float y) { this.x = x; this.y = y; } }
    public static class Application { public static bool isMobilePlatform = true; public static string persistentDataPath = "."; }
    public static class Debug { public static void Log(object message) => Console.Error.WriteLine(message); }
    public static class Mathf { public static float Max(float a, float b) => Math.Max(a, b); }
    public static class Screen { public static int height = 2400; public static float dpi; }
    public static class Time { public static double realtimeSinceStartupAsDouble; }

    public enum TouchPhase { Began, Moved, Stationary, Ended, Canceled }
    public struct Touch { public int fingerId; public TouchPhase phase; public Vector2 position; }
    public static class Input
    {
        public static List<Touch> touches = new List<Touch>();
        public static int buttons;
        public static Vector2 mousePosition, mouseScrollDelta;
        public static int touchCount => touches.Count;
        public static Touch GetTouch(int index) => touches[index];
        public static bool GetMouseButton(int button) => (buttons >> button & 1) != 0;
    }
}

namespace UnityEngine.Events
{
    public class UnityEvent<T>
    {
        Action<T> listeners;
        public void AddListener(Action<T> listener) => listeners += listener;
        public void Invoke(T value) => listeners?.Invoke(value);
    }
}

namespace UnityEngine.InputSystem
{
    public enum TouchPhase { None, Began, Moved, Ended, Canceled, Stationary }
    public class ButtonControl { public int button; public bool isPressed => Input.GetMouseButton(button); }
    public class Vector2Control { public Func<Vector2> ReadValue; }
    public class Mouse
    {
        public static Mouse current = new Mouse();
        public ButtonControl leftButton = new ButtonControl(), rightButton = new ButtonControl { button = 1 };
        public Vector2Control position = new Vector2Control { ReadValue = () => Input.mousePosition };
        public Vector2Control scroll = new Vector2Control { ReadValue = () => Input.mouseScrollDelta };
    }
}

namespace UnityEngine.InputSystem.EnhancedTouch
{
    public static class EnhancedTouchSupport { public static void Enable() { } public static void Disable() { } }
    public class Finger { public int index; public Touch lastTouch; }
    public struct Touch
    {
        public static Action<Finger> onFingerDown, onFingerMove, onFingerUp;
        public double time;
        public TouchPhase phase;
        public Vector2 screenPosition;
    }
}

static class Player
{
    static readonly GestureController controller = new GestureController { record = true };
    static readonly Dictionary<string, string> phases = new Dictionary<string, string>
        { ["down"] = "Began", ["move"] = "Moved", ["up"] = "Ended", ["cancel"] = "Canceled" };

    static void Send(string message) =>
        typeof(GestureController).GetMethod(message, BindingFlags.NonPublic | BindingFlags.Instance).Invoke(controller, null);

    static double Number(string text) => double.Parse(text, CultureInfo.InvariantCulture);
    static string Snake(string name) => name == "None" ? "" : Regex.Replace(name, "(?<=.)[A-Z]", "_$0").ToLowerInvariant();

    static void Hear(string kind, Gesture g) => Console.WriteLine(FormattableString.Invariant(
        $"{g.Time},{kind},{g.Region},{Snake(g.Direction.ToString())},{g.Fingers},{g.Position.x:R},{Screen.height - (double)g.Position.y},{g.Travel.x:R},{-g.Travel.y:R},{g.Velocity.x:R},{-g.Velocity.y:R},{g.Scale:R},{g.AngleDeg:R}"));

    static void Touch(double t, string phase, int id, Vector2 at)
    {
#if ENABLE_INPUT_SYSTEM
        var kind = (UnityEngine.InputSystem.TouchPhase)Enum.Parse(typeof(UnityEngine.InputSystem.TouchPhase), phases[phase]);
        var callback = phase == "down" ? Enhanced.Touch.onFingerDown : phase == "move" ? Enhanced.Touch.onFingerMove : Enhanced.Touch.onFingerUp;
        callback(new Enhanced.Finger { index = id, lastTouch = new Enhanced.Touch { time = t, phase = kind, screenPosition = at } });
#else
        Input.touches.Add(new Touch { fingerId = id, phase = (TouchPhase)Enum.Parse(typeof(TouchPhase), phases[phase]), position = at });
#endif
    }

    static void Frame(double t)
    {
        Time.realtimeSinceStartupAsDouble = t;
        Send("Update");
        Input.touches.Clear();
        Input.mouseScrollDelta.y = 0;
    }

    static void Main(string[] arguments)
    {
        CultureInfo.CurrentCulture = new CultureInfo("de-DE"); // whose decimal comma must stay out of the log
        Screen.dpi = (float)Number(arguments[0]) * 160;
        foreach (var field in typeof(GestureController).GetFields())
            (field.GetValue(controller) as UnityEvent<Gesture>)?.AddListener(gesture => Hear(Snake(field.Name.Substring(2)), gesture));
        Send("Awake");
        Send("OnEnable");

        double latest = 0;
        foreach (string line in File.ReadLines("events.txt"))
        {
            string[] cells = line.Split(' ');
            double t = Number(cells[1]);
            int id = int.Parse(cells[2], CultureInfo.InvariantCulture);
            var at = new Vector2((float)Number(cells[3]), (float)(Screen.height - Number(cells[4])));
            if (cells[0] == "tick")
            {
                Frame(latest); // which polls the events so far
                Frame(t);
                Frame(t); // the controller's timers run a frame behind
            }
            else if (cells[0] == "mouse" || cells[0] == "wheel")
            {
                Input.mousePosition = at;
                if (cells[0] == "mouse") Input.buttons = id;
                else Input.mouseScrollDelta.y = 120 * id;
            }
            else
            {
                Touch(t, cells[0], id, at);
            }
            latest = t;
        }
        Send("OnDisable");
        Send("OnDestroy");
    }
}
