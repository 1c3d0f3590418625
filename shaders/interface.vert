// All six vertices of a shape carry the same record; the corner follows from the vertex number.
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform vec4 p3d_ColorScale;

in vec4 p3d_Vertex;  // centre and half size, in pixels
in vec4 form;        // angle, slant, corner radius, width of the outline
in vec4 source;      // centre on the glyph sheet, 1 for a glyph, alpha lost from left to right
in vec4 paint;

out vec4 v_place;  // from the centre, and on the sheet
out vec4 v_colour;
flat out vec4 v_edge;  // half size less the radius, radius, width of the outline

void main() {
    int bit = 1 << (gl_VertexID % 6);
    vec2 corner = vec2((bit & 22) != 0 ? 1.0 : -1.0, (bit & 52) != 0 ? 1.0 : -1.0);
    vec2 place = corner * (p3d_Vertex.zw + 1.0 - source.z);  // a pixel more, for the soft edge
    vec2 leant = vec2(place.x - form.y * place.y, place.y);
    vec2 pixel = p3d_Vertex.xy + mat2(cos(form.x), sin(form.x), -sin(form.x), cos(form.x)) * leant;
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(pixel.x, 0.0, pixel.y, 1.0);
    v_place = vec4(place, source.xy + place * source.z);
    v_colour = paint * p3d_ColorScale;
    v_colour.a *= 1.0 - source.w * max(corner.x, 0.0);
    v_edge = vec4(p3d_Vertex.zw - form.z, form.zw);
}
