// Headlights and floodlights, for both kinds of shader.
#ifdef BEAMS
uniform vec4 beam_places[BEAMS];  // a car's place, and the strength of its beam
uniform vec4 beam_aims[BEAMS];    // the way its nose points, and its speed
uniform sampler2D light_map;   // from above: red is the floodlight that falls there, green the lamps, blue shelter
uniform vec4 light_map_place;  // its corner, and 1 over its size

vec2 on_light_map(vec2 place) {
    return (place - light_map_place.xy) * light_map_place.zw;
}
#endif

#ifdef DARK
uniform vec3 floodlight;
uniform vec3 headlight;

// Each pair of headlights is one soft cone.
float in_beams(vec3 world) {
    float light = 0.0;
    for (int car = 0; car < BEAMS; car++) {
        vec3 out_to = world - beam_places[car].xyz;
        float along = dot(out_to, beam_aims[car].xyz);
        float square = along * along;
        float cone = max(1.0 + (square - dot(out_to, out_to)) / (0.28 * square + 1.0), 0.0);
        light += beam_places[car].w * cone * cone * clamp(min(0.3 * along - 0.55, 1.1 - 0.018 * along), 0.0, 1.0);
    }
    return min(light, 1.05);
}
#endif
