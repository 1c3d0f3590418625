// Speed streaks. Each stands still in the world while the car passes, and then comes round again.
uniform vec3 rush;      // how far the car has come, the length of a streak, and its speed from 0 to about 1
uniform float span;     // the length of road that they fill
attribute vec2 streak;  // this corner's place along it, and the speed from which it shows

void main() {
    float along = fract((p3d_Vertex.x - rush.x) / span);
    float shown = clamp((rush.z - streak.y) * 6.0, 0.0, 1.0) * smoothstep(0.0, 0.25, min(along, 1.0 - along));
    float x = (along - 0.38) * span + streak.x * rush.y * step(0.001, shown);
    vec4 eye = p3d_ModelViewMatrix * vec4(x, p3d_Vertex.yz, 1.0);
    shade(eye, p3d_Color.rgb * min(skylight + sunlight, 1.0), vec3(0.0), p3d_Color.a * shown);
}
