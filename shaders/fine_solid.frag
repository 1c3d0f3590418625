// Whatever stands on the ground. It is a little weathered, and by day what is upright and dark blue is glass.
uniform mat4 p3d_ViewMatrixInverse;
uniform sampler2D clouds;
uniform vec4 haze;
uniform vec3 zenith;
uniform mat4 to_shadow_map;
uniform float shadow_texel;  // m
#ifdef STOREYS
varying vec4 windows;
#endif

void main() {
    vec3 normal = normalize(cross(dFdx(from_eye), dFdy(from_eye)) + 1e-12);
    normal = faceforward(normal, from_eye, normal);
    // Looked up a little way off the face, so that it does not shade itself. Its back is as dark as it was baked.
    vec3 place = in_shadow_map + (to_shadow_map * vec4(normal * (2.0 * shadow_texel), 0.0)).xyz;
    float lit = max(sunshine(place), step(dot(normal, to_sun), 0.0));
    vec3 light = colour.rgb + sunny * lit;
#ifdef STOREYS
    light = fract(windows.a) > 0.45 ? windows.rgb : light;
#endif
#ifdef DARK
    float glass = 0.0;
#else
    float glass = smoothstep(1.8, 2.05, light.b / (light.r + 0.01)) * step(light.r, min(light.g, 0.245));
    glass *= step(1.3 * light.g, light.b) * step(abs(normal.z), 0.2);
#endif
    // One reading serves for either.
    vec3 world = p3d_ViewMatrixInverse[3].xyz + from_eye, bounce = reflect(normalize(from_eye), normal);
    vec2 on_face = abs(normal.z) > 0.7 ? world.xy : vec2(world.x + 0.6 * world.y, 0.5 * world.z);
    float blur = max(log2(0.07 / gl_FragCoord.w), 0.0);
    vec3 reading = glass > 0.0 ? vec3(on_clouds(bounce), 1.0) : vec3(0.045 * on_face, blur);
    vec2 cloud = texture2DLod(clouds, reading.xy, reading.z).rg;
    vec3 sky = clouded(mix(haze.rgb, zenith, clamp(2.0 * bounce.z, 0.0, 1.0)), cloud, bounce.z);
    light *= 1.0 + (0.2 * cloud.r + 0.05 * cloud.g - 0.14) * colour.a;
    light = mix(light, sky, 0.3 * glass * smoothstep(-0.03, 0.12, bounce.z));
    pixel = graded(light);
}
