// A halo adds light, and falls away smoothly to its rim.
varying vec4 colour;

void main() {
    float strength = colour.a * (0.3 + 0.7 * colour.a) * smoothstep(0.0, 0.25, colour.a) * 1.25;
    pixel = vec4(colour.rgb * strength, 0.3 * strength);
}
