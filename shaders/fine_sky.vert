// The sky and the mountains, in their baked colours.
void main() {
    shade(p3d_ModelViewMatrix * p3d_Vertex, vec3(0.0), vec3(0.0), 1.0);
    colour = vec4(p3d_Color.rgb, step(BEHIND_CLOUDS, length(p3d_Vertex.xyz)));
}
