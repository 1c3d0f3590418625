// The driving line. A mark is a slim arrow, and swells into a bar if the car is too fast for that place.
attribute vec3 swell;  // from this corner of the arrow to that of the bar
attribute vec2 mark;   // its distance along the road, and the most speed for it
uniform vec3 driver;   // the car's distance and speed, and how plainly to draw the marks that ask for nothing
uniform vec2 advice;   // how far ahead the line reaches, and the share of a mark's speed from which to lift
uniform vec3 go_colour;
uniform vec3 lift_colour;
uniform vec3 brake_colour;

void main() {
    float brake = smoothstep(-0.2, 0.2, driver.y - mark.y);
    float lift = smoothstep(-0.4, 0.4, driver.y - mark.y * advice.y);
    float ahead = mark.x - driver.x;
    float alpha = smoothstep(-3.0, 1.0, ahead) * (1.0 - smoothstep(0.7 * advice.x, advice.x, ahead));
    vec4 eye = p3d_ModelViewMatrix * vec4(p3d_Vertex.xyz + swell * (0.3 * lift + 0.7 * brake), 1.0);
    eye.xyz *= 0.975;  // towards the camera: the same pixels, but clear of paint and kerbs
    vec3 tint = mix(mix(go_colour, lift_colour, lift), brake_colour, brake);
    shade(eye, tint, vec3(0.0), alpha * mix(driver.z, 0.92, lift));
}
