// Whatever stands on the ground.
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
    pixel = graded(light);
}
