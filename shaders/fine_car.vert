// A car's paint, to be lit at each pixel. Alpha holds the gloss.
uniform mat4 p3d_ModelMatrix;
attribute vec3 p3d_Normal;
varying vec3 facing;
varying vec3 paint;

void main() {
    vec3 around, direct;
    light_at((p3d_ModelMatrix * p3d_Vertex).xyz, around, direct);
#ifdef DARK
    around += 0.2 * headlight;  // a car must never be lost in the dark
#endif
    // Each panel bulges a little, so that a reflection sweeps across it.
    facing = (p3d_ModelMatrix * vec4(p3d_Normal + p3d_Vertex.xyz * vec3(0.1, 0.26, 0.55), 0.0)).xyz;
    // Darker towards the ground, which hides the sky.
    paint = p3d_Color.rgb * min(1.0 + 0.6 * (p3d_Vertex.z - 0.2), 1.0);
    shade(p3d_ModelViewMatrix * p3d_Vertex, vec3(0.0), direct, 1.0);
    colour = vec4(around, p3d_Color.a);
}
