// A stand-in for the parts of Unity that the exports use. Its one body moves by PhysX's measured rule
// over level ground, so a run checks the exported arithmetic, and says nothing of Unity itself.
using System;
using System.Globalization;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
public struct Vector3
{
    public float x, y, z;
    public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
    public static Vector3 zero => new Vector3();
    public static Vector3 one => new Vector3(1, 1, 1);
    public static Vector3 up => new Vector3(0, 1, 0);
    public float magnitude => (float)Math.Sqrt(Dot(this, this));
    public Vector3 normalized => magnitude > 1e-5f ? this / magnitude : zero;
    static Vector3 Each(Vector3 a, Vector3 b, Func<float, float, float> f) => new Vector3(f(a.x, b.x), f(a.y, b.y), f(a.z, b.z));
    public static Vector3 operator +(Vector3 a, Vector3 b) => Each(a, b, (p, q) => p + q);
    public static Vector3 operator -(Vector3 a, Vector3 b) => a + -b;
    public static Vector3 operator -(Vector3 a) => a * -1;
    public static Vector3 operator *(Vector3 a, float s) => Each(a, a, (p, q) => p * s);
    public static Vector3 operator *(float s, Vector3 a) => a * s;
    public static Vector3 operator /(Vector3 a, float s) => a * (1 / s);
    public static Vector3 Scale(Vector3 a, Vector3 b) => Each(a, b, (p, q) => p * q);
    public static Vector3 Min(Vector3 a, Vector3 b) => Each(a, b, Math.Min);
    public static Vector3 Max(Vector3 a, Vector3 b) => Each(a, b, Math.Max);
    public static Vector3 Lerp(Vector3 a, Vector3 b, float t) => a + (b - a) * t;
    public static float Dot(Vector3 a, Vector3 b) => a.x * b.x + a.y * b.y + a.z * b.z;
    public static Vector3 Cross(Vector3 a, Vector3 b) => new Vector3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
    public static Vector3 ClampMagnitude(Vector3 a, float most) => a.magnitude > most ? a.normalized * most : a;
}

public struct Quaternion
{
    public float x, y, z, w;
    public Quaternion(float x, float y, float z, float w) { this.x = x; this.y = y; this.z = z; this.w = w; }
    internal Quaternion(Vector3 v, float w) : this(v.x, v.y, v.z, w) {}
    Vector3 V => new Vector3(x, y, z);
    public static Quaternion identity => new Quaternion(0, 0, 0, 1);
    public static Quaternion Inverse(Quaternion q) => new Quaternion(-q.V, q.w);
    public static Quaternion operator *(Quaternion a, Quaternion b) =>
        new Quaternion(a.w * b.V + b.w * a.V + Vector3.Cross(a.V, b.V), a.w * b.w - Vector3.Dot(a.V, b.V));
    public static Vector3 operator *(Quaternion q, Vector3 v) => (q * new Quaternion(v, 0) * Inverse(q)).V;
}

public static class Mathf
{
    public static float Abs(float a) => Math.Abs(a);
    public static float Sign(float a) => a < 0 ? -1 : 1;
    public static float Max(float a, float b) => Math.Max(a, b);
    public static float Clamp(float a, float low, float high) => Math.Min(Math.Max(a, low), high);
    public static float Exp(float a) => (float)Math.Exp(a);
    public static float Atan2(float a, float b) => (float)Math.Atan2(a, b);
}

public static class Time { public static float fixedTime, fixedDeltaTime = 0.02f; }
public static class Debug { public static void Log(object line) => Console.WriteLine(line); }
public class RequireComponent : Attribute { public RequireComponent(Type type) {} }
public struct RaycastHit { public float distance; }
public enum QueryTriggerInteraction { Ignore }
public enum RotationDriveMode { Slerp }
public struct JointDrive { public float positionSpring, positionDamper, maximumForce; public bool useAcceleration; }

public struct LayerMask
{
    public static implicit operator LayerMask(int bits) => new LayerMask();
    public static implicit operator int(LayerMask mask) => 0;
}

public static class Physics
{
    public const int DefaultRaycastLayers = -5;
    public static Vector3 gravity = new Vector3(0, -9.81f, 0);
    public static bool Raycast(Vector3 from, Vector3 direction, out RaycastHit hit, float most, int mask, QueryTriggerInteraction triggers)
    {
        hit.distance = -from.y / direction.y;
        return hit.distance >= 0 && hit.distance <= most;
    }
}

public class Object { public string name; public static void Destroy(Object thing) {} }
public class Transform { public void SetPositionAndRotation(Vector3 position, Quaternion rotation) {} }
public class GameObject : Object { public GameObject(string name) {} public T AddComponent<T>() where T : new() => new T(); }
public class Component : Object { public GameObject gameObject; public Transform transform; }
public class MonoBehaviour : Component { public T GetComponent<T>() where T : class => Player.body as T; }

public class ConfigurableJoint : Component
{
    public Rigidbody connectedBody;
    public bool autoConfigureConnectedAnchor;
    public Vector3 anchor, connectedAnchor;
    public JointDrive xDrive, yDrive, zDrive, slerpDrive;
    public RotationDriveMode rotationDriveMode;
}

public class Rigidbody : Component
{
    public float mass, drag, angularDrag = 0.05f, maxAngularVelocity = 7, sleepThreshold;
    public float linearDamping { set { drag = value; } }
    public float angularDamping { set { angularDrag = value; } }
    public bool isKinematic;
    public Vector3 position, angularVelocity, inertiaTensor;
    public Quaternion rotation, inertiaTensorRotation = Quaternion.identity;
    Vector3 velocity, force, torque;
    public Vector3 worldCenterOfMass => position;
    public Vector3 GetPointVelocity(Vector3 at) => velocity + Vector3.Cross(angularVelocity, at - position);
    public void AddForce(Vector3 more) => force += more;
    public void AddTorque(Vector3 more) => torque += more;
    public void AddForceAtPosition(Vector3 more, Vector3 at) { force += more; torque += Vector3.Cross(at - position, more); }

    internal void Step(float h)
    {
        Vector3 own = Quaternion.Inverse(rotation) * torque, i = inertiaTensor;
        velocity = (velocity + (force / mass + Physics.gravity) * h) * (1 - drag * h);
        angularVelocity += rotation * new Vector3(own.x / i.x, own.y / i.y, own.z / i.z) * h;
        angularVelocity = Vector3.ClampMagnitude(angularVelocity * (1 - angularDrag * h), maxAngularVelocity);
        float half = angularVelocity.magnitude * h / 2;
        position += velocity * h;
        rotation = new Quaternion(angularVelocity.normalized * (float)Math.Sin(half), (float)Math.Cos(half)) * rotation;
        force = torque = Vector3.zero;
    }
}

// Arguments: the duration, inertia (3), start (3), its rotation (4), target (3) and its rotation (4).
static class Player
{
    public static Rigidbody body;

    static void Main(string[] words)
    {
        float[] n = words.Select(word => float.Parse(word, CultureInfo.InvariantCulture)).ToArray();
        body = new Rigidbody { inertiaTensor = new Vector3(n[1], n[2], n[3]), position = new Vector3(n[4], n[5], n[6]),
                               rotation = new Quaternion(n[7], n[8], n[9], n[10]) };
        Type type = Assembly.GetExecutingAssembly().GetTypes().Single(t => t.BaseType == typeof(MonoBehaviour));
        object script = Activator.CreateInstance(type);
        type.GetField("target")?.SetValue(script, new Vector3(n[11], n[12], n[13]));
        type.GetField("targetRotation")?.SetValue(script, new Quaternion(n[14], n[15], n[16], n[17]));
        type.GetField("logging").SetValue(script, true);
        Action<string> call = name => type.GetMethod(name, BindingFlags.NonPublic | BindingFlags.Instance).Invoke(script, null);
        call("Awake");
        for (int step = 0; (Time.fixedTime = step * Time.fixedDeltaTime) < n[0] + 0.1; step++)
        {
            call("FixedUpdate");
            body.Step(Time.fixedDeltaTime);
        }
    }
}
}
