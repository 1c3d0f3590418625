// Paint that mirrors the sky and glints in the sun. Alpha holds the gloss.
uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ViewMatrixInverse;
uniform vec3 zenith;
uniform float opacity;
attribute vec3 p3d_Normal;

void main() {
    vec3 normal = normalize((p3d_ModelMatrix * vec4(p3d_Normal, 0.0)).xyz);
    vec3 view = normalize((p3d_ModelMatrix * p3d_Vertex - p3d_ViewMatrixInverse[3]).xyz);
    vec3 bounce = reflect(view, normal);
    float grazing = 1.0 - abs(dot(view, normal));
    float mirror = p3d_Color.a * (0.1 + 0.5 * grazing * grazing * grazing) * smoothstep(-0.15, 0.1, bounce.z);
    vec3 sky = mix(haze.rgb, zenith, clamp(bounce.z * 1.6, 0.0, 1.0));
    float facing = max(dot(bounce, to_sun), 0.0), cubed = facing * facing * facing;
    float glint = p3d_Color.a * (cubed * cubed) * (cubed * cubed);  // a software renderer's pow is slow
    // Darker towards the ground, which hides the sky.
    vec3 paint = p3d_Color.rgb * (0.86 + 0.14 * normal.z) * min(1.0 + 0.45 * (p3d_Vertex.z - 0.2), 1.0) * (1.0 - mirror);
    float sun = sqrt(max(dot(normal, to_sun), 0.0));
    vec3 around, direct;
    light_at((p3d_ModelMatrix * p3d_Vertex).xyz, around, direct);
#ifdef DARK
    around += 0.2 * headlight;  // a car must never be lost in the dark
#endif
    shade(p3d_ModelViewMatrix * p3d_Vertex, paint * around + sky * mirror, (paint * sun + glint) * direct, opacity);
}
