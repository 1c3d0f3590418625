// Asphalt with stones, repairs and a sheen; grass in clumps and drifts; grit; and water.
uniform mat4 p3d_ViewMatrixInverse;
uniform sampler2D close_up;  // stones, blades, grit
uniform sampler2D from_afar; // the road's wear, drifts of grass, their hue, seams of tar
uniform vec4 haze;
varying vec4 made_of;
#ifdef DARK
varying vec3 beamed;
#endif
#ifdef WET
varying vec3 sheen;
#endif

#ifdef GRAIN
const float CLOSE_TILE = 4.0, FAR_TILE = 56.0;  // m
#else
const float CLOSE_TILE = 13.0, FAR_TILE = 150.0;
#endif

void main() {
    vec3 world = p3d_ViewMatrixInverse[3].xyz + from_eye;
    vec3 view = normalize(from_eye);
    vec3 close = texture2D(close_up, world.xy / CLOSE_TILE, SHARPEN).rgb - 0.5;
    vec4 far = texture2D(from_afar, world.xy / FAR_TILE, SHARPEN) - vec4(0.5, 0.5, 0.5, 0.0);
    float lit = sunshine(in_shadow_map);
    float glancing = 1.0 - abs(view.z);
    glancing *= glancing;
    glancing *= glancing;
    float sunward = max(dot(view, vec3(to_sun.xy, -to_sun.z)), 0.0);
    sunward *= sunward;
    sunward *= sunward;

    float seam = smoothstep(0.58, 0.85, far.a) * made_of.x;
    vec3 tone = vec3(dot(close, made_of.xyz) + dot(far.rgg, made_of.xyz * vec3(0.75, 0.62, 0.36)) - 0.28 * seam);
    tone += far.b * made_of.y * vec3(0.55, 0.12, -0.2);
#ifndef GRAIN
    vec3 normal = cross(dFdx(from_eye), dFdy(from_eye));
    tone *= min(1.5 * normal.z * normal.z / (dot(normal, normal) + 1e-20), 1.0);  // or it would smear down a wall
#endif
    vec3 light = colour.rgb + sunny * lit;
#if defined(DARK) && defined(GRAIN)
    light += beamed * in_beams(world);
#endif
    light *= 1.0 + tone * colour.a;

#ifdef GRAIN
    float polish = made_of.x * (1.0 + 2.2 * close.r + 2.0 * far.r - 0.4 * seam);
    light += polish * (0.085 * glancing * glancing * haze.rgb + (1.25 * sunward * sunward * lit * sunny.g) * glare);
#else
    float ripple = close.g + 1.5 * far.g;
    light = mix(light, haze.rgb, made_of.w * clamp(0.26 * glancing + 0.4 * ripple, 0.0, 1.0));
    light += glare * (made_of.w * sunward * sunward * smoothstep(0.05, 0.3, ripple));
#endif
#if defined(WET) && defined(GRAIN)
    // Water mirrors more at a glancing angle, and where it lies in puddles.
    float puddle = smoothstep(0.0, 0.14, far.g + 0.3 * close.r);
    float mirror = (0.16 + 1.1 * glancing) * (0.75 + 0.55 * puddle + 1.0 * close.r * (1.0 - puddle));
    light = light * (1.0 - 0.25 * puddle * made_of.x) + sheen * mirror;
#ifdef DARK
    // The glance off the road, followed up to the height of the floodlights. Ripples spread it into a streak.
    vec2 lamp = world.xy + view.xy / max(-view.z, 0.02) * (11.5 + 4.0 * close.g);
    float streak = texture2DLod(light_map, on_light_map(lamp), 0.0).g * min(24.0 * gl_FragCoord.w, 1.0);
    light += floodlight * (1.1 * streak * made_of.x * (0.6 + puddle));
#endif
#endif
    pixel = graded(light);
}
