// The only fragment shader of `low`. A software renderer pays for every line of it at every pixel.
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

void main() {
#ifdef SEE_THROUGH
    vec4 result = colour;
#else
    vec4 result = vec4(colour.rgb, 1.0);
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
#endif
    pixel = result;
}
