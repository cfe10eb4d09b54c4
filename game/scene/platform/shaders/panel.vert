#version 120
uniform mat4 p3d_ModelViewProjectionMatrix;
attribute vec4 p3d_Vertex;
attribute vec4 fill;
attribute vec4 extent;   // the corner's place in the box, and the box's half size
attribute vec3 outline;  // corner radius, stroke width, blur
varying vec4 v_fill;
varying vec4 v_extent;
varying vec3 v_outline;

void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    v_fill = fill;
    v_extent = extent;
    v_outline = outline;
}
