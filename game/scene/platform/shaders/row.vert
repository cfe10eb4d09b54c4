#version 120
// The discs in a tray, as one mesh. Each leans on the one behind it, and those beyond `count` have no size.
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ModelMatrixInverse;
uniform mat4 lean;
uniform vec3 eye;
uniform float pitch;
uniform float count;
attribute vec4 p3d_Vertex;
attribute vec3 p3d_Normal;
attribute vec2 p3d_MultiTexCoord0;  // x is the disc's number
varying vec3 normal;
varying vec3 local;
varying vec3 sight;

void main() {
    float number = p3d_MultiTexCoord0.x;
    local = p3d_Vertex.xyz;
    vec3 place = (lean * p3d_Vertex).xyz - vec3(0.0, 0.0, number * pitch);
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(place * step(number + 0.5, count), 1.0);
    sight = normalize(((p3d_ModelMatrixInverse * vec4(eye, 1.0)).xyz - place) * mat3(lean));
    vec3 n = normalize(mat3(p3d_ModelMatrix) * mat3(lean) * p3d_Normal);
    vec2 away = -normalize(eye.xz);
    normal = vec3(dot(n.xz, vec2(away.y, -away.x)), n.y, dot(n.xz, away));
}
