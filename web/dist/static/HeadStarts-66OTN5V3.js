import{a as o}from"/static/chunk-NHDWZO7Z.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-6G7U5YYH.js";export{o as HeadStarts};
