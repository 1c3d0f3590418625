// Whatever stands still. Alpha holds how much sun the face catches; in the dark, a full one is a lamp or a window.
uniform mat4 p3d_ModelMatrix;
#ifdef GRAIN
varying vec2 on_ground;
#endif
#if defined(GRAIN) && defined(DARK)
varying vec4 beamed;  // its colour in a full beam, and its height
#endif
#if defined(GRAIN) && defined(WET)
uniform mat4 p3d_ViewMatrixInverse;
varying vec4 sheen;  // what it mirrors, and how far it is below the eye
#endif
#ifdef STOREYS
uniform vec3 window_glass;  // its colour, or after sunset its own light
varying vec4 windows;       // their colour here, and the height in storeys
#endif

void main() {
    vec4 eye = sunk(p3d_ModelViewMatrix * p3d_Vertex);
    vec3 paint = p3d_Color.rgb, around, direct;
    light_at((p3d_ModelMatrix * p3d_Vertex).xyz, around, direct);
#if defined(GRAIN) && defined(WET)
    // What is grey is paved, and shines. Grass and dirt only darken.
    float lightest = max(max(paint.r, paint.g), paint.b), darkest = min(min(paint.r, paint.g), paint.b);
    float gloss = 0.15 + 0.85 * smoothstep(0.62, 0.82, darkest / max(lightest, 0.01));
    paint *= mix(0.88, 0.6 + 0.25 * lightest, gloss);
    vec3 mirrored = 0.42 * haze.rgb + 0.6 * (around - skylight);
    sheen = vec4(mirrored * gloss * exp(-haze.a * length(eye.xyz)), max(p3d_ViewMatrixInverse[3].z - p3d_Vertex.z, 1.0));
#endif
#if defined(GRAIN) && defined(DARK)
    beamed = vec4(mix(p3d_Color.rgb, vec3(0.3), 0.5) * headlight, p3d_Vertex.z);
#elif defined(DARK) && !defined(STOREYS)
    if (p3d_Color.a > 0.999) {
        around = vec3(1.0);
        direct = vec3(0.0);
    }
#endif
#ifdef STOREYS
#ifdef DARK
    vec3 glass = window_glass;
#else
    vec3 glass = window_glass * (around + direct * p3d_Color.a);
#endif
    windows = vec4(mix(haze.rgb, glass, exp(-haze.a * length(eye.xyz))), p3d_Vertex.z / STOREYS);
#endif
    shade(eye, paint * around, paint * direct * p3d_Color.a, 1.0);
#ifdef GRAIN
    on_ground = p3d_Vertex.xy * 0.125;
#endif
}
