import{a as o}from"/static/chunk-UMMDKCPE.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-RHEYKRYJ.js";export{o as HeadStarts};
