import{a as o}from"/static/chunk-7BJDZ7X4.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-RGDJY5IC.js";export{o as HeadStarts};
