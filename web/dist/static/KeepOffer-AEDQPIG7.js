import{a as o}from"/static/chunk-QXK7WYHB.js";import"/static/chunk-X552P4F5.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-JI5K27OV.js";export{o as KeepOffer};
