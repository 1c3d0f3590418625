// One unit box, drawn once for each instance.
attribute vec3 p3d_Normal;
attribute vec4 place;  // x, y, z, heading
attribute vec4 size;   // length, width, height, slope
attribute vec2 lean;   // the rise for each metre to the right, and nothing

void main() {
    vec2 ahead = vec2(cos(place.w), sin(place.w));
    mat2 turn = mat2(ahead, -ahead.y, ahead.x);
    // Far pieces thin away to nothing before they are left out.
    float whole = max(1.0 - farness(length((p3d_ModelViewMatrix * vec4(place.xyz, 1.0)).xyz)), 0.0);
    vec3 corner = p3d_Vertex.xyz * size.xyz * vec3(1.0, whole, whole);
    vec3 world = place.xyz + vec3(turn * corner.xy, corner.z + corner.x * size.w - corner.y * lean.x);
    vec3 normal = vec3(turn * p3d_Normal.xy, p3d_Normal.z);
    vec3 paint = p3d_Color.rgb * (0.9 + 0.1 * normal.z);
    float sun = sqrt(max(dot(normal, to_sun), 0.0));
    vec3 around, direct;
    light_at(world, around, direct);
    shade(p3d_ModelViewMatrix * vec4(world, 1.0), paint * around, paint * direct * sun, 1.0);
}
