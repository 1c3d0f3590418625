// A rounded box with a soft edge, filled or outlined, or a letter from the glyph sheet.
uniform sampler2D p3d_Texture0;

in vec4 v_place;
in vec4 v_colour;
flat in vec4 v_edge;

out vec4 fragment;

void main() {
    vec2 beyond = abs(v_place.xy) - v_edge.xy;
    float depth = v_edge.z - length(max(beyond, 0.0)) - min(max(beyond.x, beyond.y), 0.0);
    float cover = clamp(min(depth, v_edge.w - depth) + 0.5, 0.0, 1.0);
    fragment = vec4(v_colour.rgb, v_colour.a * cover * texelFetch(p3d_Texture0, ivec2(v_place.zw), 0).r);
}
