// The road, its verges and the land. What each is made of is told from its colour.
uniform vec3 zenith;
varying vec4 made_of;  // asphalt, growth, grit and water
#ifdef DARK
varying vec3 beamed;  // its colour in a full beam
#endif
#ifdef WET
varying vec3 sheen;  // what it mirrors
#endif

void main() {
    vec4 eye = sunk(p3d_ModelViewMatrix * p3d_Vertex);
    vec3 paint = p3d_Color.rgb, around, direct;
    light_at(p3d_Vertex.xyz, around, direct);
    float lightest = max(max(paint.r, paint.g), max(paint.b, 0.01));
    float grey = smoothstep(0.62, 0.82, min(min(paint.r, paint.g), paint.b) / lightest);
#ifdef GRAIN
    float asphalt = step(lightest, 0.56) * step(paint.g, 0.44) * max(grey, step(paint.g, paint.r)), water = 0.0;
    float growth = (1.0 - grey) * (1.0 - asphalt) * step(0.98 * paint.r, paint.g);
#else
    float asphalt = 0.0, water = step(1.6 * paint.r, min(paint.g, paint.b)) * step(0.9 * paint.g, paint.b);
    float growth = (1.0 - grey) * (1.0 - water);
#endif
    made_of = vec4(asphalt, growth, 1.0 - asphalt - growth - water, water);
#ifdef DARK
    beamed = mix(paint, vec3(0.3), 0.5) * headlight;
#endif
#ifdef WET
#ifdef GRAIN
    float gloss = 0.15 + 0.85 * grey;
#else
    float gloss = 0.0;
#endif
    paint *= mix(0.88, 0.6 + 0.25 * lightest, gloss);
    sheen = (0.46 * haze.rgb + 0.6 * (around - skylight)) * gloss * exp(-haze.a * length(eye.xyz));
#endif
    shade(eye, paint * around, paint * direct * p3d_Color.a, 1.0);
}
