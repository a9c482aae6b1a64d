// The benchmark's peer: the same game on Box2D, as one would write it there. It steps at 60 Hz with
// a bullet ball, and applies the linear law whenever the ball meets the paddle.
// Usage: box2d_games GAMES. Prints the games cleared, and their mean time and contacts.
#include <box2d/box2d.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

namespace
{

constexpr float WIDTH = 10, HEIGHT = 12, RADIUS = 0.1f, SPEED = 8, STEP = 1.0f / 60;
constexpr float PADDLE_HALF = 0.9f, PADDLE_TOP = 1, PADDLE_HALF_HEIGHT = 0.15f;
constexpr float DEGREE = b2_pi / 180, MAX_ANGLE = 60 * DEGREE, AIM_ERROR = 0.3f, MAX_TIME = 600;
constexpr int COLUMNS = 10, ROWS = 6, LIVES = 3;

class Game : b2ContactListener
{
  public:
    explicit Game(unsigned seed) : random(seed)
    {
        world.SetContactListener(this);
        add_box(b2_staticBody, {-0.5f, HEIGHT / 2}, {0.5f, HEIGHT});
        add_box(b2_staticBody, {WIDTH + 0.5f, HEIGHT / 2}, {0.5f, HEIGHT});
        add_box(b2_staticBody, {WIDTH / 2, HEIGHT + 0.5f}, {WIDTH, 0.5f});
        for (int row = 0; row < ROWS; row++)
            for (int column = 0; column < COLUMNS; column++)
                add_box(b2_staticBody, {column + 0.5f, 8.2f + 0.4f * row}, {0.5f, 0.2f})
                    ->GetUserData()
                    .pointer = 1;
        paddle = add_box(b2_kinematicBody, {WIDTH / 2, PADDLE_TOP - PADDLE_HALF_HEIGHT},
                         {PADDLE_HALF, PADDLE_HALF_HEIGHT});
        add_ball();
        serve();
    }

    bool play()
    {
        while (bricks > 0 && lives > 0 && time < MAX_TIME)
            step();
        return bricks == 0;
    }

    double time = 0;
    int contacts = 0;

  private:
    b2Body *add_body(const b2BodyDef &definition, const b2Shape &shape)
    {
        b2FixtureDef fixture;
        fixture.shape = &shape;
        fixture.density = fixture.restitution = 1;
        fixture.friction = fixture.restitutionThreshold = 0;
        b2Body *body = world.CreateBody(&definition);
        body->CreateFixture(&fixture);
        return body;
    }

    b2Body *add_box(b2BodyType type, b2Vec2 centre, b2Vec2 half)
    {
        b2BodyDef definition;
        definition.type = type;
        definition.position = centre;
        b2PolygonShape box;
        box.SetAsBox(half.x, half.y);
        return add_body(definition, box);
    }

    void add_ball()
    {
        b2BodyDef definition;
        definition.type = b2_dynamicBody;
        definition.bullet = definition.fixedRotation = true;
        b2CircleShape circle;
        circle.m_radius = RADIUS;
        ball = add_body(definition, circle);
    }

    void launch(float angle)
    {
        ball->SetLinearVelocity({SPEED * std::sin(angle), SPEED * std::cos(angle)});
        aim = std::normal_distribution<float>(0, AIM_ERROR)(random);
    }

    void serve()
    {
        ball->SetTransform({WIDTH / 2, PADDLE_TOP + 2 * RADIUS}, 0);
        const float side = random() % 2 ? 1 : -1;
        launch(side * std::uniform_real_distribution<float>(10, 45)(random) * DEGREE);
    }

    void BeginContact(b2Contact *contact) override
    {
        b2Body *other = contact->GetFixtureA()->GetBody();
        touched.push_back(other == ball ? contact->GetFixtureB()->GetBody() : other);
    }

    void step()
    {
        const float x = b2Clamp(ball->GetPosition().x + aim, PADDLE_HALF, WIDTH - PADDLE_HALF);
        paddle->SetTransform({x, PADDLE_TOP - PADDLE_HALF_HEIGHT}, 0);
        world.Step(STEP, 8, 3);
        time += STEP;
        std::vector<b2Body *> bodies;
        bodies.swap(touched);
        for (b2Body *body : bodies)
            meet(body, x);
        if (ball->GetPosition().y < RADIUS && --lives > 0)
            serve();
    }

    void meet(b2Body *body, float paddle_x)
    {
        contacts++;
        if (body == paddle) {
            const float offset = ball->GetPosition().x - paddle_x;
            launch(b2Clamp(offset / PADDLE_HALF, -1.0f, 1.0f) * MAX_ANGLE);
        } else if (body->GetUserData().pointer && body->IsEnabled()) {
            body->SetEnabled(false);
            bricks--;
        }
    }

    b2World world{{0, 0}};
    b2Body *ball = nullptr, *paddle = nullptr;
    std::vector<b2Body *> touched;
    std::mt19937 random;
    float aim = 0;
    int bricks = COLUMNS * ROWS, lives = LIVES;
};

} // namespace

int main(int argc, char **argv)
{
    const int games = argc > 1 ? std::atoi(argv[1]) : 100;
    int cleared = 0;
    double time = 0, contacts = 0;
    for (int seed = 1; seed <= games; seed++) {
        Game game(seed);
        if (!game.play())
            continue;
        cleared++;
        time += game.time;
        contacts += game.contacts;
    }
    std::printf("%d %g %g\n", cleared, time / cleared, contacts / cleared);
}
