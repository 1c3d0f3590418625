// A lamp's glass, its halo, and its streak on a wet road.
uniform mat4 p3d_ModelViewMatrixInverse;
uniform vec2 running;  // 1 on the brakes, and the car's speed
attribute vec3 rim;    // this corner of the disc, and how solid it is
attribute vec4 halo;   // radius, which way along X it shines, gain on the brakes, and for a streak its lamp's height

void main() {
    vec3 to_eye = p3d_ModelViewMatrixInverse[3].xyz - p3d_Vertex.xyz;
    float range = length(to_eye), gain = 1.0 + halo.z * running.x;
    float seen = mix(1.0, smoothstep(-0.1, 0.6, halo.y * to_eye.x / range), abs(halo.y));
    float radius = halo.x * sqrt(gain) * step(0.001, seen);
    vec4 eye;
    if (halo.w > 0.0) {
        // It lies where a mirror would show the lamp, drawn out towards the eye.
        float run = max(length(to_eye.xy), 0.01);
        float mirrored = min(run * halo.w / (halo.w + max(to_eye.z, 0.2)), 3.5);
        vec2 towards = to_eye.xy / run * step(0.001, seen);
        vec2 shift = towards * mirrored * (0.8 + rim.y * (1.3 + 0.5 * rim.y)) + vec2(towards.y, -towards.x) * rim.x * radius;
        eye = p3d_ModelViewMatrix * (p3d_Vertex + vec4(shift, 0.0, 0.0));
        eye.xyz *= 0.97;
    } else {
        eye = sunk(p3d_ModelViewMatrix * p3d_Vertex);
        eye.xy += rim.xy * min(radius * (1.0 + 0.012 * range / (1.0 + halo.x)), 0.2 * range);
        eye.xyz *= 1.0 - min((0.03 + halo.x) / range + 0.001, 0.5);  // clear of what it is fixed to
    }
    gl_Position = p3d_ProjectionMatrix * eye;
    float clear = exp(-0.4 * haze.a * range) * max(1.0 - farness(range), 0.0);
    colour = vec4(p3d_Color.rgb + 0.07 * (gain - 1.0), min(p3d_Color.a * gain, 1.0) * rim.z * seen * clear);
}
