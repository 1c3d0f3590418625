// The only fragment shader. A software renderer pays for every line of it at every pixel.
varying vec4 colour;

#ifdef GRAIN
uniform sampler2D grain;
varying vec2 on_ground;
#endif
#if defined(GRAIN) && defined(DARK)
varying vec4 beamed;
#endif
#if defined(GRAIN) && defined(WET)
varying vec4 sheen;
#endif
#ifdef STOREYS
varying vec4 windows;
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

#if defined(GRAIN) && defined(WET) && defined(DARK) && defined(TONE_MAPPED)
uniform mat4 p3d_ViewMatrixInverse;

// The glance off the road, followed up to the height of the floodlights. Ripples spread it into a streak.
float lamps_mirrored(float ripple) {
    vec2 place = 8.0 * on_ground;
    vec2 step = (place - p3d_ViewMatrixInverse[3].xy) / sheen.a * (0.4 + 1.2 * ripple);
    float near = texture2D(light_map, on_light_map(place + 10.0 * step)).g;
    float middle = texture2D(light_map, on_light_map(place + 13.0 * step)).g;
    return 0.5 * (near + middle) * min(24.0 * gl_FragCoord.w, 1.0);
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
#ifdef STOREYS
    result.rgb = fract(windows.a) > 0.45 ? windows.rgb : result.rgb;
#endif
#if defined(GRAIN) && defined(DARK)
    result.rgb += beamed.rgb * in_beams(vec3(8.0 * on_ground, beamed.a));
#endif
#ifdef GRAIN
    vec2 speckle = texture2D(grain, on_ground).rg;
    // It fades with distance, which costs far less than mipmaps do.
    result.rgb *= 1.0 + (speckle.r - 0.5) * min(4.0 * gl_FragCoord.w, 0.55);
#endif
#if defined(GRAIN) && defined(WET)
    // Water mirrors more at a glancing angle, and where it lies in puddles.
    float glancing = max(1.0 - 1.5 * sheen.a * gl_FragCoord.w, 0.0);
    float puddle = 1.0 + (speckle.g - 0.5) * min(14.0 * gl_FragCoord.w, 1.2);
    result.rgb += sheen.rgb * (0.12 + 0.88 * glancing * glancing) * puddle;
#if defined(DARK) && defined(TONE_MAPPED)
    result.rgb += floodlight * (lamps_mirrored(speckle.r) * puddle * 1.4 * smoothstep(0.06, 0.12, sheen.r));
#endif
#endif
#if defined(TONE_MAPPED) && defined(SOFT)
    // Blended as light, the faint rim of a halo would show as an edge.
    result = vec4(radiance(0.94 * min(result.rgb, 1.0)), result.a * result.a * (0.35 + 0.65 * result.a));
#elif defined(TONE_MAPPED) && defined(SEE_THROUGH)
    // Blended as light, pale things would cover far more than they do on the other tier.
    result.rgb = radiance(min(result.rgb, 1.0) * 0.86);
    result.a /= 1.0 + 2.0 * result.g;
#elif defined(TONE_MAPPED)
    result.rgb = radiance(result.rgb);
#endif
    pixel = result;
}
