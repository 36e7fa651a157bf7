import{a as o}from"/static/chunk-MXW6Z3P4.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-V43BKLGR.js";export{o as HeadStarts};
