// The water that a rear wheel throws up. Each plume flies back from it, over and over.
uniform mat4 p3d_ModelMatrix;
uniform float clock;
uniform vec2 running;  // 1 on the brakes, and the car's speed
attribute vec3 rim;    // this corner of the disc, and how solid it is
attribute vec3 plume;  // its turn, and how far out and up it flies

void main() {
    float age = fract(2.3 * clock + plume.x + 0.37 * p3d_ModelMatrix[3].z);
    float amount = smoothstep(3.0, 32.0, running.y);
    vec4 place = p3d_Vertex + vec4(vec3(-5.5 * age, 0.6 * plume.y * age, 0.8 * plume.z * sqrt(age)) * amount, 0.0);
    vec4 eye = p3d_ModelViewMatrix * place;
    // It shrinks as the camera comes up to it: a disc that filled the screen would blind, and be slow.
    float radius = min((0.3 + 1.1 * age) * sqrt(amount), 0.13 * max(-eye.z - 1.2, 0.0));
    eye.xy += rim.xy * radius * vec2(0.85, 0.5);
    eye += p3d_ModelViewMatrix[0] * (1.8 * rim.y * radius * amount);  // drawn out along its flight
    vec3 around, direct;
    light_at((p3d_ModelMatrix * place).xyz, around, direct);
    vec3 water = vec3(0.88, 0.92, 1.0) * (0.25 + around + 0.5 * direct);
#ifdef DARK
    water += vec3(0.2, -0.2, -0.25) * (0.15 + 0.6 * running.x) * (1.0 - age);  // from the tail lights
#endif
    shade(eye, water, vec3(0.0), 0.5 * rim.z * amount * min(9.0 * age, 1.0) * (1.0 - age));
}
