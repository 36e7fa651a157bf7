import{a as o}from"/static/chunk-HCXKD623.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-JI5K27OV.js";export{o as HeadStarts};
