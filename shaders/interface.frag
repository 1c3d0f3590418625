// A rounded box with a soft edge, filled or outlined, or a letter from the glyph sheet.
uniform sampler2D p3d_Texture0;

varying vec4 place;
varying vec4 edge;
varying vec4 colour;

void main() {
    vec2 beyond = abs(place.xy) - edge.xy;
    float depth = edge.z - length(max(beyond, 0.0)) - min(max(beyond.x, beyond.y), 0.0);
    float cover = clamp(min(depth, edge.w - depth) + 0.5, 0.0, 1.0);
    pixel = vec4(colour.rgb, colour.a * cover * texture2D(p3d_Texture0, place.zw).r);
}
