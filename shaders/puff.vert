// Smoke, dust and sparks. Each is written once, at its birth, and flies from there by the clock.
uniform float clock;
attribute vec4 flight;  // velocity, and the time of birth
attribute vec3 growth;  // lifetime, final radius, gravity
attribute vec3 rim;     // this corner of the disc, and how solid it is
#ifdef BILLOW
varying vec4 billow;  // the place on the disc, and on the clouds that lend it a shape
#endif

void main() {
    float seconds = clock - flight.w;
    float age = clamp(seconds / max(growth.x, 0.001), 0.0, 1.0);  // an unused slot is all zeros
    vec3 world = p3d_Vertex.xyz + flight.xyz * seconds * (1.0 - 0.5 * age);
    world.z -= 0.5 * growth.z * seconds * seconds;
    vec4 eye = p3d_ModelViewMatrix * vec4(world, 1.0);
    // It shrinks as the camera comes up to it: a disc that filled the screen would blind, and be slow.
    float radius = min(growth.y * (0.3 + 0.7 * sqrt(age)), 0.16 * max(-eye.z - 1.5, 0.0)) * step(age, 0.999);
    eye.xy += rim.xy * radius;
#ifdef BILLOW
    billow = vec4(rim.xy, 0.05 * rim.xy + fract(7.3 * flight.w) + 0.04 * age);
#endif
    vec3 paint = p3d_Color.rgb;
#ifdef DARK
    vec3 around, direct;
    light_at(world, around, direct);
    if (p3d_Color.a <= 1.0) paint *= around + 0.6 * direct;  // a spark is more than solid, and has its own light
#endif
    shade(eye, paint, vec3(0.0), p3d_Color.a * rim.z * (1.0 - age));
}
