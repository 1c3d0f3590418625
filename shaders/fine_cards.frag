// Red is how light a leaf is, green where there are petals or snow, and alpha where there is anything.
uniform sampler2D sheet;
varying vec2 on_sheet;
varying vec3 blossom;

void main() {
    vec4 leaf = texture2D(sheet, on_sheet);
#ifdef SAMPLED
    float cover = clamp((leaf.a - 0.42) / max(fwidth(leaf.a), 0.01) + 0.5, 0.0, 1.0);
#else
    float cover = step(0.42, leaf.a);
#endif
    if (cover < 0.05) discard;
    vec3 light = mix(colour.rgb * (1.0 + (leaf.r - 0.5) * colour.a), blossom, leaf.g);
    pixel = vec4(graded(light).rgb, cover);
}
