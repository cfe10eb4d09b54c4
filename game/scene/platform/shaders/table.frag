#version 120
uniform sampler2D p3d_Texture0;
uniform vec3 eye;
uniform vec2 tray;  // the middle of one of them, each way from the board's
uniform float room_light;
uniform float evening;
varying vec3 ray;
varying vec2 uv;  // y is the distance below the far edge, in points

const float TABLE_HEIGHT = -0.38;

void main() {
    vec2 place = eye.xz + ray.xz * (TABLE_HEIGHT - eye.y) / min(ray.y, -0.5);
    // It is the board that turns, and not the room. So the table is laid out as the viewer sees it.
    vec2 away = -normalize(eye.xz);
    vec2 seen = vec2(dot(place, vec2(away.y, -away.x)), dot(place, away));
    vec3 wood = texture2D(p3d_Texture0, seen * vec2(0.075, 0.125)).rgb;

    vec2 shaded = place - vec2(0.12, -0.14);
    vec2 from_tray = abs(abs(shaded - vec2(0.0, -0.2 * step(1.0, tray.x))) - tray);
    vec2 tray_reach = mix(vec2(2.85, 0.25), vec2(0.25, 2.85), step(1.0, tray.x));
    float outside = min(length(max(abs(shaded) - 4.4, 0.0)), 1.4 * length(max(from_tray - tray_reach, 0.0)));
    float lit = smoothstep(0.1, 0.9, outside);

    // By day the sun comes through the window's panes. In the evening a lamp hangs over the board.
    vec2 pane = abs(fract(vec2(seen.x + 0.45 * seen.y, seen.y + 1.2) / vec2(4.6, 6.5)) - 0.5);
    float sun = 1.0 - smoothstep(3.0, 13.0, length(seen - vec2(-3.0, 3.0)));
    sun *= 1.0 - 0.6 * smoothstep(0.36, 0.5, max(pane.x, pane.y));
    vec3 by_day = vec3(0.86, 0.84, 0.84) + vec3(0.3, 0.27, 0.17) * sun;
    float lamp = 1.0 - smoothstep(2.0, 11.5, length(seen - vec2(0.8, 0.8)));
    vec3 by_lamp = vec3(0.2, 0.15, 0.17) + vec3(0.78, 0.58, 0.34) * lamp;
    wood *= mix(by_day, by_lamp, evening) * mix(vec3(0.4, 0.33, 0.3), vec3(1.0), lit);
#ifdef FINE
    wood *= 0.7 + 0.3 * smoothstep(0.0, 0.012, abs(fract(seen.y / 3.1) - 0.5));  // the joints between its boards
#endif
    wood *= 1.0 + 0.4 * (1.0 - smoothstep(1.5, 5.0, uv.y)) - 0.7 * (1.0 - smoothstep(0.0, 1.8, uv.y));  // a rounded edge
    gl_FragColor = vec4(wood * room_light, 1.0);
}
