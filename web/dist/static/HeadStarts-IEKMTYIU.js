import{a as o}from"/static/chunk-364BZKBO.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-YWTS6NV2.js";export{o as HeadStarts};
