import{a as o}from"/static/chunk-C77ML6CJ.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-COVUWOXI.js";export{o as HeadStarts};
