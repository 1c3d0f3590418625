// Whatever stands still. Alpha holds how much sun the face catches.
#ifdef GRAIN
varying vec2 on_ground;
#endif

void main() {
    vec4 eye = sunk(p3d_ModelViewMatrix * p3d_Vertex);
    shade(eye, p3d_Color.rgb * skylight, p3d_Color.rgb * sunlight * p3d_Color.a, 1.0);
#ifdef GRAIN
    on_ground = p3d_Vertex.xy * 0.125;
#endif
}
