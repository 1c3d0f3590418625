// The only fragment shader. A software renderer pays for every line of it at every pixel.
varying vec4 colour;

#ifdef GRAIN
uniform sampler2D grain;
varying vec2 on_ground;
#endif

#ifdef SHADOW_MAP
uniform struct p3d_LightSourceParameters { sampler2DShadow shadowMap; mat4 shadowViewMatrix; } p3d_LightSource[1];
varying vec3 sunny;
varying vec3 in_shadow_map;
#endif

#ifdef TONE_MAPPED
// The light that simplepbr's filmic curve will turn into this screen colour.
vec3 radiance(vec3 screen) {
    vec3 y = min(screen, 0.985);
    vec3 a = 6.2 * (1.0 - y), b = 1.7 * y - 0.5;
    return (b + sqrt(b * b + 0.24 * a * y)) / (2.0 * a) + 0.004;
}
#endif

void main() {
#ifdef SEE_THROUGH
    vec4 result = colour;
#else
    vec4 result = vec4(colour.rgb, 1.0);
#endif
#ifdef SHADOW_MAP
    float lit = shadow2D(p3d_LightSource[0].shadowMap, in_shadow_map - vec3(0.0, 0.0, 0.0006)).r;
    vec3 out_from_middle = abs(in_shadow_map - 0.5);
    float edge = clamp(8.0 * max(max(out_from_middle.x, out_from_middle.y), out_from_middle.z) - 3.0, 0.0, 1.0);
    result.rgb += sunny * max(lit, edge);
#endif
#ifdef GRAIN
    // It fades with distance, which costs far less than mipmaps do.
    result.rgb *= 1.0 + (texture2D(grain, on_ground).r - 0.5) * min(4.0 * gl_FragCoord.w, 0.55);
#endif
#if defined(TONE_MAPPED) && defined(SEE_THROUGH)
    // Blended as light, pale things would cover far more than they do on the other tier.
    result.rgb = radiance(min(result.rgb, 1.0) * 0.86);
    result.a /= 1.0 + 2.0 * result.g;
#elif defined(TONE_MAPPED)
    result.rgb = radiance(result.rgb);
#endif
    pixel = result;
}
