import{a as o}from"/static/chunk-JFQCC7GK.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-MP6OWYEL.js";export{o as HeadStarts};
