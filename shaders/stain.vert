// Shadows and skid marks: see-through, and lying on the ground.
uniform float opacity;
#ifdef FLATTEN
uniform mat4 p3d_ModelMatrix;
#endif

void main() {
    vec4 corner = p3d_Vertex;
#ifdef FLATTEN
    // A car's shape, pressed along the sunlight on to the plane that its wheels stand on.
    vec3 sun = (vec4(to_sun, 0.0) * p3d_ModelMatrix).xyz;
    corner.xyz -= sun * (corner.z / max(sun.z, 0.2));
#endif
    vec4 eye = p3d_ModelViewMatrix * corner;
    float alpha = opacity * p3d_Color.a * max(1.0 - farness(length(eye.xyz)), 0.0);
    eye.xyz *= 0.975;  // towards the camera: the same pixels, but clear of paint and kerbs
    shade(eye, p3d_Color.rgb, vec3(0.0), alpha);
}
