// Drops in a box that repeats for ever. The copy that is drawn is the one in front of the eye.
uniform mat4 p3d_ViewMatrixInverse;
uniform float clock;
attribute vec2 corner;  // across the streak, and along it

const vec3 BOX = vec3(24.0, 24.0, 11.0);
const vec3 FALL = vec3(1.6, 0.9, -13.0);
const float EXPOSURE = 0.035;  // s

void main() {
    // A long lens looks past the nearest drops, and draws the rest no thicker.
    float zoom = p3d_ProjectionMatrix[1][1];
    vec3 camera = p3d_ViewMatrixInverse[3].xyz;
    vec3 middle = camera - max(10.0, 3.0 * zoom + 3.0) * p3d_ViewMatrixInverse[2].xyz;
    vec3 in_box = fract(p3d_Vertex.xyz + fract(FALL * clock / BOX) - middle / BOX) - 0.5;
    vec3 world = middle + in_box * BOX;
    // A camera that is close to the followed car is taken to travel with it.
    vec3 travel = beam_aims[0].xyz * beam_aims[0].w * smoothstep(-18.0, -13.0, -distance(beam_places[0].xyz, camera));
    vec4 head = p3d_ModelViewMatrix * vec4(world, 1.0);
    vec3 streak = (p3d_ModelViewMatrix * vec4((0.6 * travel - FALL) * EXPOSURE, 0.0)).xyz;
    vec3 edge = 0.5 - abs(in_box);
    float alpha = min(10.0 * min(min(edge.x, edge.y), edge.z), 1.0) * clamp(-head.z - 1.5, 0.0, 1.0);
    alpha *= max(1.0 - 2.0 * texture2DLod(light_map, on_light_map(world.xy), 0.0).b, 0.0);
    vec3 across = normalize(cross(streak, head.xyz) + 1e-6) * ((0.007 - 0.0016 * head.z) / zoom);
    vec3 around, direct;
    light_at(world, around, direct);
    vec4 eye = head + vec4((across * corner.x + streak * corner.y) * step(0.001, alpha), 0.0);
    shade(eye, vec3(0.86, 0.92, 1.0) * (0.3 + around), vec3(0.0), alpha * (0.42 - 0.3 * corner.y));
}
