// Follows air.glsl in the vertex shaders of `high`, which keep the sun's share apart so that a shadow can take it away.
uniform mat4 p3d_ViewMatrixInverse;
uniform mat4 to_shadow_map;
uniform vec3 glare;
varying vec3 sunny;
varying vec3 from_eye;  // along the world's axes
varying vec3 in_shadow_map;
varying vec2 on_screen;

// The alpha of `colour` is how clear the air is. The haze is brighter towards the sun.
void shade(vec4 eye, vec3 in_shade, vec3 from_sun, float alpha) {
    vec4 world = p3d_ViewMatrixInverse * eye;
    from_eye = (p3d_ViewMatrixInverse * vec4(eye.xyz, 0.0)).xyz;
    float range = max(length(eye.xyz), 0.001), clear = exp(-haze.a * range);
    float sunward = max(dot(from_eye, to_sun) / range, 0.0);
    vec3 veil = glare * (sunward * sunward * sunward * 0.22 * (1.0 - clear * clear * clear * clear));
    colour = vec4(mix(haze.rgb, in_shade, clear) + veil, clear);
    sunny = from_sun * clear;
    in_shadow_map = (to_shadow_map * world).xyz;
    gl_Position = p3d_ProjectionMatrix * eye;
    on_screen = gl_Position.xy;
}
