// The shadow map keeps only depth.
void main() {
    pixel = vec4(1.0);
}
