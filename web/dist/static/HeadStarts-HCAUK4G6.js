import{a as o}from"/static/chunk-JBX7E5LW.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-ZNJS5XSX.js";export{o as HeadStarts};
