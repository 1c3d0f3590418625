// One rectangle of ground, which takes in a car and all of its shadow.
uniform mat4 p3d_ModelMatrix;
uniform vec4 roof;  // its middle along the car, half of its length and of its width, and its height
varying vec4 under;  // the place in the car's frame, and how far a shadow falls for each metre of height

void main() {
    vec3 sun = (vec4(to_sun, 0.0) * p3d_ModelMatrix).xyz;
    vec2 fall = -sun.xy / max(sun.z, 0.3);
    vec2 place = p3d_Vertex.xy + fall * roof.w * step(0.0, fall * p3d_Vertex.xy);
    under = vec4(place, fall);
    vec4 eye = p3d_ModelViewMatrix * vec4(place, 0.0, 1.0);
    shade(eye, p3d_Color.rgb, vec3(0.0), 1.0);
    gl_Position = p3d_ProjectionMatrix * vec4(0.975 * eye.xyz, 1.0);  // the same pixels, but clear of paint and kerbs
}
