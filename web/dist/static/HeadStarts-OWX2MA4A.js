import{a as o}from"/static/chunk-U3DFM7FL.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-7DXINSQN.js";export{o as HeadStarts};
