// Soft clouds, gullies on the mountains, and the glow round the sun.
uniform sampler2D clouds;

void main() {
    vec3 way = normalize(from_eye);
    // One reading serves for either.
    vec2 on_rock = way.xy * (1.3 + 1.6 * way.z) + 0.1 * way.z;
    vec2 cloud = texture2D(clouds, mix(on_rock, on_clouds(way), colour.a)).rg;
    vec3 rock = colour.rgb * (1.0 + (0.17 * cloud.g + 0.22 * cloud.r - 0.25) * clamp(9.0 * way.z, 0.0, 1.0));
    vec3 light = mix(rock, clouded(colour.rgb, cloud, way.z), colour.a);
    float sunward = max(dot(way, to_sun), 0.0);
    float halo = 0.06 * sunward * sunward * sunward + sunward * 0.005 / (1.005 - sunward);
    pixel = graded(light + glare * halo * (1.15 - 0.55 * light));
}
