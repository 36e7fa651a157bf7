import{a as o}from"/static/chunk-BIM4QI2G.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-7PVFAQDO.js";export{o as HeadStarts};
