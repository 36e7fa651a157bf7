import{a as o}from"/static/chunk-5APUJQFA.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-IEEQ4HHB.js";export{o as HeadStarts};
