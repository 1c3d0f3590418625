// Paint under a clear coat, and glass. Both mirror the sky, its clouds, the skyline, the sun and the floodlights.
uniform mat4 p3d_ViewMatrixInverse;
uniform sampler2D clouds;
uniform vec4 haze;
uniform vec3 zenith;
uniform float open_sky;  // 0 in a tunnel
varying vec3 facing;
varying vec3 paint;

vec3 mirrored(vec3 way, vec3 world) {
    vec2 cloud = texture2DLod(clouds, on_clouds(way) + 0.0012 * world.xy, 1.5).rg;
    vec3 sky = clouded(mix(1.35 * haze.rgb, 0.8 * zenith, clamp(1.6 * way.z, 0.0, 1.0)), cloud, way.z);
    vec2 hills = abs(fract(way.xy * vec2(1.3, 1.9) + 0.012 * world.yx) - 0.5);
    float above = smoothstep(-0.025, 0.025, way.z - 0.16 * (hills.x + hills.y));
    vec3 seen = mix(colour.rgb * (0.1 - 0.15 * min(way.z, 0.0)), sky, above * open_sky);
#ifdef DARK
    vec2 lamp = world.xy + way.xy * (12.0 / max(way.z, 0.15));
    seen += floodlight * (above * dot(texture2DLod(light_map, on_light_map(lamp), 0.0).rg, vec2(1.2, 9.0)));
#endif
    return seen;
}

void main() {
    vec3 normal = normalize(facing), view = normalize(from_eye), bounce = reflect(view, normal);
    float gloss = smoothstep(0.1, 0.7, colour.a), glass = step(0.9, colour.a);
    float lit = max(with_edge_faded(sun_at(in_shadow_map, vec2(0.0)), in_shadow_map), 1.0 - open_sky);
    vec3 direct = sunny * lit;
    float sun = sqrt(max(dot(normal, to_sun), 0.0));
    float square_on = abs(dot(view, normal)), grazing = 1.0 - min(square_on, 1.0);
    // The colour deepens where the eye looks through more of the coat, and stays short of the screen's brightest.
    vec3 base = paint * mix(vec3(1.0), paint * 0.5 + 0.4, gloss * grazing);
    vec3 light = base * (colour.rgb * (1.3 - 0.32 * open_sky + 0.1 * normal.z) + direct * (0.62 * sun));

    float mirror = gloss * (0.15 + 0.22 * glass + 0.62 * grazing * grazing * (0.4 + 0.6 * grazing));
    light = light * (1.0 - 0.6 * mirror) + mirror * mirrored(bounce, p3d_ViewMatrixInverse[3].xyz + from_eye);
    float off_sun = 1.0 - min(dot(bounce, to_sun), 1.0);
    float flake = 0.09 / (0.09 + off_sun), glint = 0.007 / (0.007 + off_sun);
    light += gloss * open_sky * (0.9 * flake * flake * (0.6 * paint + 0.3) * direct + 4.0 * glint * glint * (direct + direct.r));
    pixel = graded(mix(haze.rgb, light, exp(-haze.a / gl_FragCoord.w)));
}
