// Shared by every vertex shader: distance, haze and light. Colours are screen colours on both tiers.
uniform mat4 p3d_ModelViewMatrix;
uniform mat4 p3d_ProjectionMatrix;
uniform vec4 haze;   // its colour, and its thickness per metre
uniform vec3 reach;  // things sink out of sight, so that nothing pops: from where, 1 / over how far, how deep
uniform vec3 sunlight;
uniform vec3 skylight;
uniform vec3 to_sun;

attribute vec4 p3d_Vertex;
attribute vec4 p3d_Color;
varying vec4 colour;

// 0 near the camera, and 1 where this layer ends.
float farness(float range) {
    return max(range - reach.x, 0.0) * reach.y;
}

vec4 sunk(vec4 eye) {
    float far = farness(length(eye.xyz));
    return eye - p3d_ModelViewMatrix[2] * (far * far * reach.z);
}

// The light at a place: from all round, and from the sun's side. Floodlights shine from both.
void light_at(vec3 world, out vec3 around, out vec3 direct) {
    around = skylight;
    direct = sunlight;
#ifdef DARK
    vec3 flood = floodlight * texture2DLod(light_map, on_light_map(world.xy), 0.0).r;
    around += flood;
    direct += flood;
#ifndef GRAIN
    around += 0.7 * headlight * in_beams(world);  // the ground's faces are too large: it does this at each pixel
#endif
#endif
}

#ifndef FINE
void shade(vec4 eye, vec3 in_shade, vec3 from_sun, float alpha) {
    gl_Position = p3d_ProjectionMatrix * eye;
    colour = vec4(mix(haze.rgb, in_shade + from_sun, exp(-haze.a * length(eye.xyz))), alpha);
}
#endif
