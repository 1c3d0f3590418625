// Shared by the fragment shaders of `high`: the sun's shadows, the sky, and the last touch to every colour.
uniform sampler2DShadow shadow_map;
uniform vec2 penumbra;  // its radius on the shadow map
uniform vec3 to_sun;
uniform vec3 glare;
uniform vec3 cloud_top;
uniform vec3 cloud_base;
uniform float cloud_line;  // the thickness from which there is cloud

varying vec4 colour;
varying vec3 sunny;
varying vec3 from_eye;
varying vec3 in_shadow_map;
varying vec2 on_screen;

float sun_at(vec3 place, vec2 shift) {
    return shadow2D(shadow_map, vec3(place.xy + shift * penumbra, place.z)).r;
}

// Shadows fade towards the edge of the map, so that none pops.
float with_edge_faded(float lit, vec3 place) {
    vec3 out_from_middle = abs(place - 0.5);
    return max(lit, clamp(8.0 * max(max(out_from_middle.x, out_from_middle.y), out_from_middle.z) - 3.0, 0.0, 1.0));
}

// From 0 in a shadow to 1 in the sun.
float sunshine(vec3 place) {
#if defined(MANY_TAPS) || defined(GRAIN)
    float lit = 0.5 * (sun_at(place, vec2(0.45, 0.3)) + sun_at(place, vec2(-0.45, -0.3)));
#else
    float lit = sun_at(place, vec2(0.0));
#endif
#ifdef MANY_TAPS
    float ring = sun_at(place, vec2(-0.3, 0.45)) + sun_at(place, vec2(0.3, -0.45));
    ring += sun_at(place, vec2(1.0, -0.2)) + sun_at(place, vec2(-1.0, 0.2));
    ring += sun_at(place, vec2(0.2, 1.0)) + sun_at(place, vec2(-0.2, -1.0));
    lit = 0.25 * lit + 0.125 * ring;
#endif
    return with_edge_faded(lit, place);
}

// Clouds lie on a shallow dome overhead.
vec2 on_clouds(vec3 way) {
    return way.xy * (0.17 / (max(way.z, 0.0) + 0.2));
}

// `cloud` is its thickness, and how much sun gets to it.
vec3 clouded(vec3 sky, vec2 cloud, float height) {
    float cover = smoothstep(cloud_line, cloud_line + 0.17, cloud.x) * clamp(7.0 * height - 0.1, 0.0, 0.94);
    return mix(sky, mix(cloud_base, cloud_top, cloud.y), cover);
}

// A little more contrast, and darker corners.
vec4 graded(vec3 light) {
    vec2 place = on_screen * gl_FragCoord.w;
    float off_centre = min(dot(place, place), 2.0);
    light = min(light, 1.0);
    light = mix(light, light * light * (3.0 - 2.0 * light), 0.22);
    return vec4(light * (1.02 - 0.05 * off_centre * off_centre), 1.0);
}
