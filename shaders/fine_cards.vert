// Cards that face the eye, each with a spray of leaves or a tuft of grass on it. One instance is a crown, or a patch.
uniform vec2 thinning;  // how many cards an instance has, and the range within which all of them show
uniform float ends_at;  // m
attribute vec2 corner;  // each -1 or 1
attribute vec4 place;   // its foot or its middle, and the height of a crown or a tuft
attribute vec4 first;   // a crown's radii from the bottom up; or one edge of a patch, and the share that grows
attribute vec4 second;  // the size of a crown's cards; or a patch's other edge, and the share that flowers
attribute vec4 tint;    // and its picture
varying vec2 on_sheet;
varying vec3 blossom;
#ifndef CROWN
uniform sampler2DShadow shadow_map;
uniform vec3 petals[2];
#endif

// The vertex is two numbers from 0 to 1 that place the card, and its rank. The last in rank shrink away first.
void main() {
    float rank = p3d_Vertex.z, picture = tint.a;
    vec3 luck = fract(dot(fract(place.xy * 0.37), vec2(17.3, 29.1)) * vec3(1.0, 3.7, 7.1) + rank * vec3(0.0, 0.754, 0.57));
    vec3 around, direct, paint = tint.rgb;
#ifdef CROWN
    float up = p3d_Vertex.y * mix(1.0, 0.3 + 0.7 * p3d_Vertex.y, second.y);  // a fir is widest low down
    float bearing = 6.2832 * (p3d_Vertex.x + luck.x);
    vec4 nearness = max(1.0 - abs(4.0 * clamp(up, 0.125, 0.875) - vec4(0.5, 1.5, 2.5, 3.5)), 0.0);
    float radius = dot(first, nearness) * min(8.0 - 7.6 * up, 1.0) * (0.8 + 0.22 * luck.y);
    vec2 outward = vec2(cos(bearing), sin(bearing));
    vec3 world = place.xyz + vec3(outward * radius, up * place.w);
    vec4 eye = sunk(p3d_ModelViewMatrix * vec4(world, 1.0));
    float range = length((p3d_ModelViewMatrix * vec4(place.xyz, 1.0)).xyz), share = min(thinning.y / range, 1.0);
    vec3 normal = normalize(vec3(outward, 2.2 * up - 0.7));
    // Those behind the crown are hidden anyway, and fewer cards are larger.
    float behind = dot((p3d_ModelViewMatrix * vec4(outward * (1.0 - up * up), 0.0, 0.0)).xyz, normalize(eye.xyz));
    float size = second.x * (0.8 + 0.4 * luck.z) * pow(share, -0.26) * clamp(4.0 - 6.0 * behind, 0.0, 1.0);
    size *= mix(1.0, 0.42 + 0.68 * radius / first.x, second.y);  // a fir comes to a point
    size *= clamp(5.0 - 5.0 * rank / (thinning.x * share), 0.0, 1.0) * clamp(8.0 - 8.0 * range / ends_at, 0.0, 1.0);
    float turn = (luck.y - 0.5) * (6.0 - 5.4 * second.y);
    vec2 spread = mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * corner * size;
    // Each leans in depth, so that two change places gradually.
    eye.xyz += vec3(spread, dot(spread, 0.8 * luck.yz - 0.4)) - normalize(eye.xyz) * (0.7 * size);
    normal = normalize(normal + (p3d_ViewMatrixInverse * vec4(spread, 0.0, 0.0)).xyz * (0.45 / second.x));
    light_at(world, around, direct);
    paint *= (0.74 + 0.3 * up + 0.12 * normal.z) * (0.9 + 0.2 * luck.z);
    paint.r *= 0.9 + 0.25 * luck.y;
    float sun = smoothstep(-0.35, 0.85, dot(normal, to_sun));
    blossom = (around + direct * sun) * 0.95;  // snow
#else
    vec2 within = fract(p3d_Vertex.xy + luck.x * vec2(1.0, 5.3)) - 0.5;
    vec3 world = place.xyz + first.xyz * within.x + second.xyz * within.y;
    vec4 eye = p3d_ModelViewMatrix * vec4(world, 1.0);
    float range = length(eye.xyz), share = min(thinning.y / range, 1.0);
    float size = place.w * (0.65 + 0.7 * luck.y) * clamp(4.0 - 4.0 * range / ends_at, 0.0, 1.0);
    size *= clamp(4.0 - 4.0 * rank / (thinning.x * share * first.w), 0.0, 1.0);
    picture += step(luck.z, second.w);
    eye.xy += vec2(corner.x * (0.72 + 0.06 / place.w) + (luck.z - 0.5) * 0.3 * (corner.y + 1.0), 0.5 * corner.y + 0.46) * size;
    eye.z += 0.3 * size * corner.x * (luck.y - 0.5);
    light_at(world, around, direct);
    paint *= (1.13 + 0.17 * corner.y) * (0.9 + 0.2 * luck.z);
    paint.r *= 1.0 + (0.1 + 0.1 * corner.y) * luck.y;
    vec3 on_map = (to_shadow_map * vec4(world + vec3(0.0, 0.0, 0.25 + 0.2 * corner.y * size), 1.0)).xyz;
    vec3 out_from_middle = abs(on_map - 0.5);
    float edge = clamp(8.0 * max(out_from_middle.x, out_from_middle.y) - 3.0, 0.0, 1.0);
    float sun = 0.7 * max(shadow2DLod(shadow_map, on_map, 0.0).r, edge);
    blossom = mix(petals[0], petals[1], step(0.6, luck.x)) * (around + direct * sun);
#endif
    shade(eye, paint * (around + direct * sun), vec3(0.0), 1.0);
    blossom = mix(haze.rgb, blossom, colour.a);
    on_sheet = (0.5 + 0.5 * corner + vec2(picture, 0.0)) / vec2(PICTURES, 1.0);
}
