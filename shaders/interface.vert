// A shape of the interface. Its six vertices differ only in `corner`.
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform vec4 p3d_ColorScale;
uniform vec2 sheet_size;

attribute vec2 corner;      // each -1 or 1
attribute vec4 p3d_Vertex;  // centre and half size, in pixels
attribute vec4 form;        // angle, slant, corner radius, width of the outline
attribute vec4 source;      // centre on the glyph sheet, 1 for a glyph, alpha lost from left to right
attribute vec4 paint;

varying vec4 place;  // from the centre, and on the sheet
varying vec4 edge;   // half size less the radius, radius, width of the outline
varying vec4 colour;

void main() {
    vec2 offset = corner * (p3d_Vertex.zw + 1.0 - source.z);  // a pixel more, for the soft edge
    vec2 leant = vec2(offset.x - form.y * offset.y, offset.y);
    vec2 point = p3d_Vertex.xy + mat2(cos(form.x), sin(form.x), -sin(form.x), cos(form.x)) * leant;
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(point.x, 0.0, point.y, 1.0);
    place = vec4(offset, (source.xy + offset * source.z) / sheet_size);
    edge = vec4(p3d_Vertex.zw - form.z, form.zw);
    colour = paint * p3d_ColorScale;
    colour.a *= 1.0 - source.w * max(corner.x, 0.0);
}
