#version 120
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ModelMatrixInverse;
uniform vec3 eye;
attribute vec4 p3d_Vertex;
attribute vec3 p3d_Normal;
varying vec3 normal;
varying vec3 local;
varying vec3 sight;  // toward the eye, in the disc's own space

void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    local = p3d_Vertex.xyz;
    sight = normalize((p3d_ModelMatrixInverse * vec4(eye, 1.0)).xyz - local);
    // The lamp moves with the eye, so that every disc has a highlight from any side.
    // x is to the viewer's right, y is up and z is away.
    vec3 n = normalize(mat3(p3d_ModelMatrix) * p3d_Normal);
    vec2 away = -normalize(eye.xz);
    normal = vec3(dot(n.xz, vec2(away.y, -away.x)), n.y, dot(n.xz, away));
}
