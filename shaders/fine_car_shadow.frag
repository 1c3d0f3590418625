// A car's shadow, which is softer the further it falls, and the dark that gathers under the car and its tyres.
uniform vec4 roof;
uniform float opacity;
uniform float open_sky;
varying vec4 under;

const vec2 BODY = vec2(1.88, 0.88);

// How far outside a rounded box a place is.
float outside(vec2 place, vec2 half_size, float radius) {
    vec2 beyond = abs(place) - half_size + radius;
    return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - radius;
}

// The shadow of a box that narrows between two heights is that of its slice which falls nearest to this place.
float cast_by(vec2 middle, vec2 foot, vec2 top, float low, float high) {
    vec2 place = under.xy - middle, fall = under.zw;
    vec2 weighted = fall / (top * top * top * top);
    float height = clamp(dot(place, weighted) / max(dot(fall, weighted), 1e-4), low, high);
    float soft = 0.05 + 0.12 * height;
    vec2 slice = mix(foot, top, (height - low) / (high - low));
    return 1.0 - smoothstep(-soft, soft, outside(place - fall * height, slice, 0.35));
}

void main() {
    float cabin = cast_by(vec2(roof.x, 0.0), roof.yz + vec2(0.65, 0.22), roof.yz, 0.6 * roof.w, roof.w);
    float in_sun = open_sky * with_edge_faded(sun_at(in_shadow_map, vec2(0.0)), in_shadow_map);
    float thrown = max(cast_by(vec2(0.0), BODY, BODY - 0.05, 0.05, 0.62 * roof.w), cabin) * in_sun * 0.47 * opacity;
    float beneath = 1.0 - smoothstep(-0.45, 0.6, outside(under.xy, BODY, 0.5));
    float at_tyre = 1.0 - smoothstep(0.0, 0.35, outside(abs(under.xy) - WHEEL_PLACE, vec2(0.25, 0.12), 0.1));
    pixel = vec4(colour.rgb, 1.0 - (1.0 - thrown) * (1.0 - 0.82 * beneath) * (1.0 - 0.45 * at_tyre));
}
