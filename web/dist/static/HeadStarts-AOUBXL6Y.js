import{a as o}from"/static/chunk-ICAEJRFV.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-7AVFYDNK.js";export{o as HeadStarts};
