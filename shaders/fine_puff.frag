// Smoke and dust billow, and have no edge.
uniform sampler2D clouds;
varying vec4 colour;
varying vec4 billow;

void main() {
    vec2 cloud = texture2D(clouds, billow.zw).rg;
    float body = 1.0 - smoothstep(0.35, 0.8, dot(billow.xy, billow.xy));
    pixel = vec4(colour.rgb * (0.88 + 0.14 * cloud.g), colour.a * body * (0.15 + 2.0 * cloud.r));
}
