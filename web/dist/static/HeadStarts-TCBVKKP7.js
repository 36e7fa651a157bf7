import{a as o}from"/static/chunk-4ENTDO7V.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-7FBYXUKS.js";export{o as HeadStarts};
